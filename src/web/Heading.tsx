import { useEffect, useRef, type JSX, type ReactNode } from 'react';

/** A screen's heading. It takes the focus, so that a key still held down can press nothing. */
export function Heading({ id, children }: { id?: string; children: ReactNode }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h2 id={id} ref={heading} tabIndex={-1}>
      {children}
    </h2>
  );
}
