// ESLint's recommended rules. .ci/run says through NODE_PATH where the packages are.
const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  { rules: { "max-len": ["error", 120], "no-restricted-properties": ["error", { property: "innerHTML" }] } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.cjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
