declare module 'virtual:pictures' {
  /** Each live chart's SVG by its name, which the build draws from the machine's definition. */
  const pictures: Readonly<Record<string, string>>;
  export default pictures;
}
