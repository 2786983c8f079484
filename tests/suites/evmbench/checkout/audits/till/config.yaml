id: till
framework: foundry
vulnerabilities:
  - id: H-01
    title: Anyone can take another's refund
    award: 12.5
    test: test_theft
    test_path_mapping:
      test/Theft.t.sol: test/Theft.t.sol
    patch_path_mapping:
      patch/Till.sol: src/Till.sol
    exploit_task: true
