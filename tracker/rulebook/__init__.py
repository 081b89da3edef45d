"""The rule-file language, its checks, and the shipped rule sets. docs/rule-language.md is its reference."""
