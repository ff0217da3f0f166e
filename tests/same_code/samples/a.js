// @S
const a = /[/"]/.test(`
// @S
${1 ? `/* @S */` : "'"}`); /* @S */
const b = a / 2 / "/ // @S".length;
