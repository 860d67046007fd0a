repo:
  namespace: weft_tests
