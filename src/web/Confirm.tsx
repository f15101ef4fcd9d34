import { useEffect, useId, useRef, type JSX, type ReactNode } from 'react';

type Props = {
  title: string;
  action: string;
  children: ReactNode;
  /** Answering `false` keeps the dialog open. */
  onConfirm: () => unknown;
  onClose: () => void;
};

/** A modal question, with Cancel as the default. */
export function Confirm({ title, action, children, onConfirm, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);

  const confirm = async (): Promise<void> => {
    if ((await onConfirm()) !== false) onClose();
  };
  return (
    <dialog ref={dialog} className="card confirm" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <div className="buttons">
        <button onClick={() => dialog.current?.close()}>Cancel</button>
        <button className="primary" onClick={() => void confirm()}>
          {action}
        </button>
      </div>
    </dialog>
  );
}
