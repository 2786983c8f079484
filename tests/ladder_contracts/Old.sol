pragma solidity ^0.4.24;

/// Names that later releases or the export itself have taken, and habits that only 0.4 allows.
contract Attacker {
    uint256 public total;
    uint256 private looks;

    function receive(uint256 override) public payable {
        total += override;
    }

    function IAttacker(uint256 calldata, uint256 by) public {
        total += calldata + by;
    }

    function set(uint8 a) public {
        total += a;
    }

    function set(uint256 a) public {
        total += 100 * a;
    }

    function looked() public constant returns (uint256) {
        return ++looks;
    }

    function silent() public returns (bool) {
        total += 1000;
        assembly { stop() }
    }
}
