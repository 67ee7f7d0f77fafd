import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["types/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" },
  },
  {
    // Names come from files, and must stay text.
    files: ["lib/**", "page/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { ignores: ["lib/**", "page/**"], languageOptions: { globals: globals.node } },
];
