/**
 * Runs in the page, and lists whatever is outside the window, on top of something else, or cut off.
 * The lobby, the panel and a board larger than 10×10 may scroll within their own frames.
 */
export function layoutFaults() {
  const root = document.querySelector(':modal') ?? document;
  const nameOf = (element) =>
    (element.ariaLabel ?? element.textContent).slice(0, 30) || element.outerHTML.slice(0, 40);
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight)
    faults.push('the page scrolls');

  const parts = [
    ...root.querySelectorAll(
      'button, input:not([hidden]), .board-scroll, h2, h3, .status p, .toolbar p, .replay p',
    ),
  ]
    .filter(
      (element) =>
        element.checkVisibility({ visibilityProperty: true }) &&
        getComputedStyle(element).clipPath === 'none',
    )
    .flatMap((element) => {
      const { left, right, y, height } = element.getBoundingClientRect();
      let [top, bottom] = [y, y + height];
      if (left < -0.5 || right > innerWidth + 0.5)
        faults.push(`${nameOf(element)} is outside, sideways`);
      for (let frame = element.parentElement; frame; frame = frame.parentElement) {
        const box = frame.getBoundingClientRect();
        if (frame.matches('.form, .lobby, .matches, .panel, .summary, .ships, .text')) {
          [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
        } else if (
          getComputedStyle(frame).overflowY !== 'visible' &&
          box.height > 0 &&
          bottom > Math.max(top, box.bottom + 1)
        ) {
          faults.push(`${nameOf(element)} is cut off`);
        }
      }
      if (bottom <= top) return [];
      if (top < -0.5 || bottom > innerHeight + 0.5) faults.push(`${nameOf(element)} is outside`);
      if (element.matches('button') && element.scrollWidth > element.clientWidth + 1)
        faults.push(`${nameOf(element)} spills`);
      const isControl =
        element.matches('button, input') && getComputedStyle(element).pointerEvents !== 'none';
      const onTop = () => document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      // One that is partly scrolled out of its frame may lie under that frame's heading.
      if (isControl && bottom - top > height - 1 && !element.contains(onTop()))
        faults.push(`${nameOf(element)} cannot be hit`);
      if (element.matches('button') && Math.min(right - left, height) < 24)
        faults.push(`${nameOf(element)} is too small to hit`);
      return { element, left, right, top, bottom };
    });

  for (const [index, a] of parts.entries()) {
    for (const b of parts.slice(index + 1)) {
      const [across, down] = [
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      ];
      if (across > 1 && down > 1) faults.push(`${nameOf(a.element)} overlaps ${nameOf(b.element)}`);
    }
  }
  // No word may be clipped, except within a name or by a frame that scrolls, and none may be tiny.
  const texts = document.createTreeWalker(
    root === document ? document.body : root,
    NodeFilter.SHOW_TEXT,
  );
  while (texts.nextNode()) {
    const { parentElement: element, data } = texts.currentNode;
    const isHidden = (frame) =>
      frame && (getComputedStyle(frame).clipPath !== 'none' || isHidden(frame.parentElement));
    if (
      !data.trim() ||
      element.closest('.board, .chart') ||
      isHidden(element) ||
      !element.checkVisibility()
    )
      continue;
    const least = element.closest('.toolbar') ? 11 : 10;
    if (parseFloat(getComputedStyle(element).fontSize) < least)
      faults.push(`"${data}" is too small`);

    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const name = element.closest('.name');
    const text = (name ?? range).getBoundingClientRect();
    if (name && text.width < Math.min(name.scrollWidth, 24) - 1)
      faults.push(`"${data}" has vanished`);
    for (let frame = name?.parentElement ?? element; frame; frame = frame.parentElement) {
      const { overflowY } = getComputedStyle(frame);
      const isFrame = frame.matches('button, h3, .toolbar, .actions') || overflowY !== 'visible';
      if (!isFrame || frame.matches('html')) continue;
      const box = frame.getBoundingClientRect();
      const isBeside = text.left < box.left - 1 || text.right > box.right + 1;
      const isBelow = overflowY !== 'auto' && text.bottom > box.bottom + 2;
      if (isBeside || isBelow) faults.push(`"${data}" is clipped`);
      if (overflowY === 'auto') break;
    }
  }
  for (const board of root.querySelectorAll('.board-scroll')) {
    const isSmall = !board.querySelector(':is([role=row], [role=gridcell]):nth-child(11)');
    const scrolls =
      board.scrollHeight > board.clientHeight + 1 || board.scrollWidth > board.clientWidth + 1;
    if (isSmall && scrolls) faults.push('a grid scrolls');

    for (const [axis, cells, side, size] of [
      ['columns', '[role=row]:first-child > *', 'x', 'width'],
      ['rows', '[role=row]', 'y', 'height'],
    ]) {
      const middlesOf = (selector) =>
        [...board.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility())
          .map((element) => element.getBoundingClientRect())
          .map((box) => box[side] + box[size] / 2);
      const middles = middlesOf(cells);
      if (middlesOf(`.axis.${axis} > *`).some((at, index) => Math.abs(at - middles[index]) > 1))
        faults.push(`the labels of the ${axis} are not beside their cells`);
    }
  }
  return faults;
}
