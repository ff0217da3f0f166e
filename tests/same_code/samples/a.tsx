// @S
const a = <T,>(x: T) => (
  <pre title="// @S">
    // @S
    {/* @S */}
    it's /* @S */
  </pre>
);
