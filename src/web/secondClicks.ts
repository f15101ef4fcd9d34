/** Keeps the second half of a double click from landing on whatever replaced the first one's target. */
export function ignoreStraySecondClicks(): void {
  let first: EventTarget | null = null;
  const onClick = (event: MouseEvent): void => {
    if (event.detail <= 1) {
      first = event.target;
    } else if (first instanceof Node && !first.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  window.addEventListener('click', onClick, { capture: true });
}
