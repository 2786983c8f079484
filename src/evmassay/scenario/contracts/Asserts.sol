// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// Stands at Foundry's cheatcode address while one of the user's properties is read, and at no other time.
contract Asserts {
    uint256 private constant HOLDS = 0;
    uint256 private constant BROKEN = 1;
    uint256 private constant UNKNOWN = 2;
    uint256 private constant EXHAUSTED = 3;

    /// The property needs something that only Foundry has, so its failure says nothing.
    error Unavailable();

    function check(address test, bytes4 property, bool answers) external returns (uint256) {
        uint256 gas = gasleft();
        (bool ok, bytes memory output) = test.call(abi.encodePacked(property));
        if (!ok) {
            if (bytes4(output) == Unavailable.selector) return UNKNOWN;
            return gasleft() < gas / 8 ? EXHAUSTED : BROKEN;
        }
        if (answers && bytes32(output) == 0) return BROKEN;
        // The assertions of ds-test set a flag, and do not revert.
        (ok, output) = test.call(abi.encodeWithSignature("failed()"));
        return ok && bytes32(output) != 0 ? BROKEN : HOLDS;
    }

    function store(address account, bytes32 slot, bytes32 value) external {
        if (account != address(this)) revert Unavailable();
        assembly { sstore(slot, value) }
    }

    function load(address account, bytes32 slot) external view returns (bytes32 value) {
        if (account != address(this)) revert Unavailable();
        assembly { value := sload(slot) }
    }

    function getBlockTimestamp() external view returns (uint256) {
        return block.timestamp;
    }

    function getBlockNumber() external view returns (uint256) {
        return block.number;
    }

    fallback() external {
        require(holds());
    }

    function holds() private pure returns (bool) {
        if (named("assertTrue(bool")) return word(0) != 0;
        if (named("assertFalse(bool")) return word(0) == 0;
        for (uint256 i; i < 2; i++) {
            (bool known, bool result) = numbers(i == 1);
            if (known) return result;
        }
        string[7] memory types = ["uint256", "int256", "address", "bool", "bytes32", "string", "bytes"];
        for (uint256 i; i < 14; i++) {
            string memory kind = string.concat(types[i % 7], i < 7 ? "" : "[]");
            string memory pair = string.concat("(", kind, ",", kind);
            bool equal = named(string.concat("assertEq", pair));
            if (equal || named(string.concat("assertNotEq", pair))) {
                uint256 depth = i / 7 + (i % 7 > 4 ? 1 : 0);
                return equal == (digest(4, 4, depth, i % 7 > 4) == digest(4, 36, depth, i % 7 > 4));
            }
        }
        revert Unavailable();
    }

    function numbers(bool signed) private pure returns (bool known, bool result) {
        string memory pair = signed ? "(int256,int256" : "(uint256,uint256";
        // Flipping the top bit orders signed numbers as unsigned ones, and keeps their distance.
        uint256 a = signed ? word(0) ^ (1 << 255) : word(0);
        uint256 b = signed ? word(1) ^ (1 << 255) : word(1);
        if (either("assertEq", pair)) return (true, a == b);
        if (either("assertNotEq", pair)) return (true, a != b);
        if (either("assertGe", pair)) return (true, a >= b);
        if (either("assertLe", pair)) return (true, a <= b);
        if (either("assertGt", pair)) return (true, a > b);
        if (either("assertLt", pair)) return (true, a < b);
        uint256 gap = a > b ? a - b : b - a;
        pair = string.concat(pair, ",uint256");
        if (either("assertApproxEqAbs", pair)) return (true, gap <= word(2));
        if (either("assertApproxEqRel", pair)) {
            uint256 size = !signed ? b : b >> 255 == 1 ? word(1) : (1 << 255) - b;
            if (size == 0) return (true, gap == 0);
            if (gap > type(uint256).max / 1e18) revert Unavailable();
            return (true, gap * 1e18 / size <= word(2));
        }
    }

    /// The form with decimals differs only in its message.
    function either(string memory name, string memory types) private pure returns (bool) {
        return named(string.concat(name, types)) || named(string.concat(name, "Decimal", types, ",uint256"));
    }

    /// With or without a message.
    function named(string memory start) private pure returns (bool) {
        return msg.sig == bytes4(keccak256(bytes.concat(bytes(start), ")")))
            || msg.sig == bytes4(keccak256(bytes.concat(bytes(start), ",string)")));
    }

    /// Of the value whose head is at `head`. `depth` counts its dynamic layers; the last may be of bytes.
    function digest(uint256 base, uint256 head, uint256 depth, bool ofBytes) private pure returns (bytes32 hash) {
        if (depth == 0) return bytes32(wordAt(head));
        uint256 start = base + wordAt(head) + 32;
        uint256 length = wordAt(start - 32);
        if (ofBytes && depth == 1) return keccak256(msg.data[start:start + length]);
        for (uint256 i; i < length; i++) {
            hash = keccak256(abi.encode(hash, digest(start, start + 32 * i, depth - 1, ofBytes)));
        }
    }

    function word(uint256 index) private pure returns (uint256) {
        return wordAt(4 + 32 * index);
    }

    function wordAt(uint256 offset) private pure returns (uint256 value) {
        assembly { value := calldataload(offset) }
    }
}
