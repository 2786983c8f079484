// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// No name here says what anything is for.

interface Coin {
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

contract Stall {
    Coin immutable coin;

    constructor(Coin coin_) {
        coin = coin_;
    }

    function a(uint256 x) external payable {
        require(msg.value * 20 >= x);
        require(coin.transfer(msg.sender, msg.value * 20));
    }

    function b(uint256 x, uint256 y) external {
        require(x / 20 >= y);
        require(coin.transferFrom(msg.sender, address(this), x));
        payable(msg.sender).transfer(x / 20);
    }

    function c(uint256 x) external payable {
        require(x > 0);
        require(coin.transfer(msg.sender, msg.value * 20));
    }

    function d(uint256[2] calldata x) external payable {
        require(msg.value * 20 >= x[1]);
        require(coin.transfer(msg.sender, msg.value * 20));
    }
}

contract Back {
    mapping(address => bool) public flagged;
    uint256[8] gap;
    bool done = true;
    address chief;

    function flag(bool on) external {
        flagged[msg.sender] = on;
    }

    function go(address chief_) external {
        require(!done);
        (done, chief) = (true, chief_);
    }
}

/// Its first slot is also that of the flags behind it.
contract Front {
    mapping(address => bool) crew;
    bytes32 constant SLOT = keccak256("behind");

    constructor(address q, bytes memory w) {
        crew[msg.sender] = true;
        point(q);
        (bool ok,) = q.delegatecall(w);
        require(ok);
    }

    function point(address q) public {
        require(crew[msg.sender] && q.code.length > 0);
        bytes32 slot = SLOT;
        assembly { sstore(slot, q) }
    }

    fallback() external {
        bytes32 slot = SLOT;
        address behind;
        assembly { behind := sload(slot) }
        (bool ok, bytes memory answer) = behind.delegatecall(msg.data);
        require(ok);
        assembly { return(add(answer, 32), mload(answer)) }
    }
}
