// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

abstract contract Leaky {
    mapping(address => uint256) public held;
    uint256 public last;

    function put() external payable {
        held[msg.sender] += msg.value;
    }

    function take() external {
        (bool ok,) = msg.sender.call{value: held[msg.sender]}("");
        require(ok);
        held[msg.sender] = 0;
    }
}

contract Grids is Leaky {
    struct Row {
        uint256[300] cells;
    }

    function cube(uint256[300][300][300] calldata cells) external {
        last = cells[0][0][0];
    }

    function rows(Row[] calldata all) external {
        last = all.length;
    }

    function first(uint256[100000000] calldata cells) external pure returns (uint256) {
        return cells[0];
    }

    function notes(bytes[16][16] calldata texts) external {
        last = texts[1][1].length;
    }
}

contract Seeded is Leaky {
    constructor(uint256[1000] memory cells) {
        last = cells[0];
    }
}

contract OnlyWide {
    uint256 public last;

    function fill(uint256[64][64] calldata cells) external {
        last = cells[1][1];
    }
}

contract Overfed is Leaky {
    constructor(uint256[1000][1000] memory cells) {
        last = cells[0][0];
    }
}
