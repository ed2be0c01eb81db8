import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/pages/**", "**/pages-1/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/_bots/**", "**/testdata/starters/**"], languageOptions: { globals: globals.node } },
];
