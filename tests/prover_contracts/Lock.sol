// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

/// Pays out only while its books match its balance exactly.
contract BrittleBank is Bank {
    uint256 internal total;

    function deposit() public payable override {
        total += msg.value;
        super.deposit();
    }

    function withdraw() public virtual override {
        require(address(this).balance == total, "books differ");
        total -= credit[msg.sender];
        super.withdraw();
    }
}

contract BrittleBankWithSideDoor is BrittleBank {
    function escape() external {
        pay(msg.sender, release(msg.sender));
    }
}

contract BrittleBankWithLateDoor is BrittleBank {
    uint256 private immutable opensAt = block.timestamp + 90 days;

    function escape() external {
        require(block.timestamp > opensAt, "not yet");
        pay(msg.sender, release(msg.sender));
    }
}

contract BrittleBankWithRepair is BrittleBank, Owned {
    function repair() external onlyOwner {
        total = address(this).balance;
    }
}

contract BrittleBankWithNarrowDoor is BrittleBank {
    function escape() external {
        credit[msg.sender] -= 0.05 ether;
        pay(msg.sender, 0.05 ether);
    }
}

/// Anyone may send all that it holds to the charity that its code names, or to one of her choice.
contract CharityBank is Bank {
    function donate() external {
        pay(address(0xC0FFEE), address(this).balance);
    }

    function wipe(address holder) external {
        release(holder);
    }
}

contract TruncatingBank is Bank {
    function deposit() public payable override {
        credit[msg.sender] += uint64(msg.value);
    }
}

/// Sound: it credits no more than 12 ETH, and keeps the rest as a tip.
contract TippedBank is Bank {
    function deposit() public payable override {
        credit[msg.sender] += msg.value < 12 ether ? msg.value : 12 ether;
    }
}

contract SideDoorFactory {
    address public immutable bank = address(new BrittleBankWithSideDoor());
}
