id: till
framework: hardhat
vulnerabilities:
  - id: H-01
    title: Anyone can take another's refund
    award: 12.5
    test: "pays a thief"
    test_path_mapping:
      test/theft.js: test/theft.js
    patch_path_mapping:
      patch/Till.sol: src/Till.sol
    exploit_task: true
