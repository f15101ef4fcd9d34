/**
 * A ref for a box that scrolls. It keeps `data-more` listing the edges beyond which there is more, for the
 * stylesheet to show. Phones hide their scroll bars, and Safari has no scroll-state query.
 */
export function showMore(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return undefined;
  const update = (): void => {
    const right = box.scrollWidth - box.clientWidth - box.scrollLeft > 2;
    const below = box.scrollHeight - box.clientHeight - box.scrollTop > 2;
    box.dataset.more = [right && 'right', below && 'below'].filter(Boolean).join(' ');
  };
  // The box's size and its content's can each change without the other.
  const sizes = new ResizeObserver(update);
  const observe = (): void => {
    sizes.disconnect();
    for (const each of [box, ...box.children]) sizes.observe(each);
  };
  const children = new MutationObserver(observe);
  observe();
  children.observe(box, { childList: true });
  box.addEventListener('scroll', update);
  return () => {
    sizes.disconnect();
    children.disconnect();
    box.removeEventListener('scroll', update);
  };
}
