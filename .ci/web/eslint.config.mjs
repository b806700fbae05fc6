import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    // The type checker finds undefined names, and knows the browser's and those of the other files.
    rules: { "no-undef": "off", "eqeqeq": "error", "no-var": "error", "prefer-const": "error" },
  },
];
