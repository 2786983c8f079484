// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

/// Reads both balances before it writes either, so a transfer to oneself adds to the balance.
contract DoublingCoin is Coin {
    function move(address from, address to, uint256 amount) internal override returns (bool) {
        (uint256 sender, uint256 recipient) = (balanceOf[from], balanceOf[to]);
        balanceOf[from] = sender - amount;
        balanceOf[to] = recipient + amount;
        return true;
    }
}

/// The same slip, in a token that states no supply.
contract DoublingPoints {
    mapping(address => uint256) public balanceOf;

    constructor() {
        balanceOf[msg.sender] = 1_000e18;
    }

    function transfer(address to, uint256 amount) external {
        (uint256 sender, uint256 recipient) = (balanceOf[msg.sender], balanceOf[to]);
        balanceOf[msg.sender] = sender - amount;
        balanceOf[to] = recipient + amount;
    }
}

contract OpenCoin is Coin {
    function mint(uint256 amount) external {
        issue(msg.sender, amount);
    }
}

contract CappedOpenCoin is Coin {
    function mint(uint256 amount) external {
        require(totalSupply + amount <= 5_000e18, "over the cap");
        issue(msg.sender, amount);
    }
}

/// Sound: it hands out a fixed amount, sells any amount, and pays a reward that grows with time.
contract GenerousCoin is Coin {
    uint256 private last = block.timestamp;

    function drip() external {
        issue(msg.sender, 100e18);
    }

    function buy() external payable {
        issue(msg.sender, msg.value * 1e13);
    }

    function harvest() external {
        issue(msg.sender, (block.timestamp - last) * 1e26);
        last = block.timestamp;
    }
}

contract UnderflowingBank is Bank {
    function burn(uint256 amount) external {
        unchecked {
            credit[msg.sender] -= amount;
        }
    }
}

/// Sound: anyone may set a number for herself, which is no credit.
contract BankWithProfiles is Bank {
    mapping(address => uint256) public luckyNumber;

    function burn(uint256 amount) external {
        unchecked {
            luckyNumber[msg.sender] -= amount;
        }
    }
}
