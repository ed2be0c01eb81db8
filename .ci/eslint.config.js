import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/_starters/**", "**/testdata/starters/**"], languageOptions: { globals: globals.node } },
];
