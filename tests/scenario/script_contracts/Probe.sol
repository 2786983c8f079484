// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

library Halving {
    function half(uint256 n) external pure returns (uint256) {
        return n / 2;
    }
}

/// Answers with what Solidity itself makes of its arguments.
contract Probe {
    struct Point {
        uint64 x;
        address who;
    }

    uint256 public calls;
    Child public child = new Child();

    event Opened(uint256 size, string memo, address indexed by, uint256 ticket);

    error Closed();

    constructor() payable {}

    receive() external payable {}

    function open(uint256 size) external payable returns (uint256 ticket, bool large) {
        calls += 1;
        emit Opened(size, "memo", msg.sender, 70 + calls);
        return (70 + calls, size > 10);
    }

    function poke() external {
        calls += 1;
        (bool ok,) = msg.sender.call("");
        require(ok, "refused");
    }

    function run(bytes calldata data) external {
        (bool ok,) = address(this).call(data);
        require(ok);
    }

    function shut() external pure {
        revert Closed();
    }

    function half(uint256 n) external pure returns (uint256) {
        return Halving.half(n);
    }

    function caller() external view returns (address) {
        return msg.sender;
    }

    function nested() external view returns (Point memory point, uint8[2] memory two, uint256 last) {
        return (Point(4, address(this)), [5, 6], 7);
    }

    function hashed(Point calldata point, int16[] calldata list, string calldata text) external pure returns (bytes32) {
        return keccak256(abi.encode(point, list, text));
    }

    function packed(address who, uint16 n, bytes2 tag) external pure returns (bytes32) {
        return keccak256(abi.encodePacked("\x19", who, n, tag));
    }

    function signer(bytes32 digest, uint8 v, bytes32 r, bytes32 s) external pure returns (address) {
        return ecrecover(digest, v, r, s);
    }

    function size(bytes calldata data) external pure returns (uint256) {
        return data.length;
    }

    function tag(bytes4 word) external pure returns (bytes4) {
        return word;
    }

    function kind(uint8) external pure returns (uint256) {
        return 8;
    }

    function kind(uint256) external pure returns (uint256) {
        return 256;
    }

    function kind(string calldata) external pure returns (uint256) {
        return 1;
    }
}

contract Child {
    uint256 public age = 3;
}

contract Forwarder {
    address private immutable logic;

    constructor(address logic_) {
        logic = logic_;
    }

    fallback(bytes calldata data) external returns (bytes memory output) {
        (, output) = logic.delegatecall(data);
    }
}

interface IShape {
    function area() external view returns (uint256);
}
