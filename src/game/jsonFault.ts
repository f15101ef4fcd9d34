// JSON.parse gives no place for some faults, differs between engines, and quotes the text, which holds the fleets.

const TOKEN = /[ \t\r\n]*("[^"\\\n]*(?:\\.[^"\\\n]*)*"|[\w.+-]+|[^])/gy;

/** What may come next. `more` is a comma, or the end of the innermost list or object. */
type Due = 'value' | 'key' | 'colon' | 'more';

/** What is wrong with a text that is not JSON, as the end of a sentence. */
export function jsonFaultIn(text: string): string {
  const start = text.length - text.trimStart().length;
  const json = text.trim();
  const lineAt = (index: number): number => text.slice(0, start + index).split('\n').length;
  const closers: string[] = [];
  let due: Due = 'value';
  let previous = '';

  for (const { 0: spaced, 1: token, index } of json.matchAll(TOKEN)) {
    const end = index + spaced.length;
    const isCloser = token === closers.at(-1);
    if (isCloser && previous === ',') return `has a stray comma on line ${lineAt(index)}`;

    if (isCloser && (due === 'more' || '[{'.includes(previous))) {
      closers.pop();
      due = 'more';
    } else if (due === 'value' && '[{'.includes(token)) {
      closers.push(token === '[' ? ']' : '}');
      due = token === '[' ? 'value' : 'key';
    } else if (due === 'more' && token === ',' && closers.length > 0) {
      due = closers.at(-1) === ']' ? 'value' : 'key';
    } else if (due === 'colon' && token === ':') {
      due = 'value';
    } else if (isScalar(token) && (due === 'value' || (due === 'key' && token.startsWith('"')))) {
      due = due === 'key' ? 'colon' : 'more';
    } else if (closers.length === 0 || /[\n\]}]/.test(json.slice(end - 1))) {
      return `is not JSON, from line ${lineAt(end)}`;
    } else {
      break;
    }
    previous = token;
  }
  return 'is cut short';
}

function isScalar(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}
