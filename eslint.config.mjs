import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks this, and knows the browser's names
      eqeqeq: "error",
      "prefer-const": "error",
      complexity: ["error", 14],
      // Names and titles come from users, and must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
