// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract PushAuction is Owned {
    address internal leader;
    uint256 internal highest;

    function bid() external payable {
        require(msg.value > highest, "too low");
        (address outbid, uint256 amount) = (leader, highest);
        (leader, highest) = (msg.sender, msg.value);
        if (outbid != address(0)) refund(outbid, amount);
    }

    function refund(address to, uint256 amount) internal virtual {
        pay(to, amount);
    }
}

contract PullAuction is PushAuction, Bank {
    function refund(address to, uint256 amount) internal override {
        credit[to] += amount;
    }
}

contract AuctionWithEviction is PushAuction {
    function evict(address bidder) external onlyOwner {
        require(bidder == leader, "not the leader");
        delete leader;
    }
}

contract AuctionThatLapses is PushAuction {
    uint256 private immutable patientUntil = block.timestamp + 3 days;

    function refund(address to, uint256 amount) internal override {
        (bool ok,) = to.call{value: amount}("");
        require(ok || block.timestamp > patientUntil, "not paid");
    }
}

/// Takes no deposit unless its books match its balance exactly.
contract ExactBank is Bank {
    uint256 internal total;
    uint256 public audits;

    function deposit() public payable override {
        total += msg.value;
        assert(address(this).balance == total);
        super.deposit();
    }

    function withdraw() public override {
        total -= credit[msg.sender];
        super.withdraw();
    }

    function audit() external {
        require(address(this).balance == total, "books differ");
        audits++;
    }
}

/// Takes no deposit once it holds more than its books say, by more than the owner's tolerance.
contract TolerantBank is Bank {
    uint256 private immutable tolerance;
    uint256 private total;

    constructor(uint256 tolerance_) {
        tolerance = tolerance_;
    }

    function deposit() public payable override {
        total += msg.value;
        require(address(this).balance - total < tolerance, "books differ");
        super.deposit();
    }
}

contract CappedBank is Bank {
    function deposit() public payable override {
        require(address(this).balance <= 10 ether, "full");
        super.deposit();
    }
}

contract SeatSale {
    uint256 public sold;

    function buy() external payable {
        require(msg.value == 0.001 ether && sold++ < 3, "sold out");
    }
}

/// Each deposit stamps every listener, at the price of 20 fresh slots each.
contract NoisyBank is Bank {
    uint256 internal listeners;
    uint256 private next;
    mapping(uint256 => bool) private stamps;

    function listen() public virtual {
        listeners++;
    }

    function deposit() public payable override {
        stamp();
        super.deposit();
    }

    function stamp() internal {
        uint256 slot = next;
        for (uint256 end = slot + 20 * listeners; slot < end; slot++) {
            stamps[slot] = true;
        }
        next = slot;
    }
}

contract BoundedNoisyBank is NoisyBank {
    function listen() public override {
        if (listeners < 10) listeners++;
    }
}

/// Sound: plain use fills it, and it then fails by an opcode that burns all gas, as `assert` once did.
contract BurningCap is Bank {
    uint256 private listeners;

    function listen() external {
        listeners++;
    }

    function deposit() public payable override {
        if (listeners > 50) {
            assembly { invalid() }
        }
        super.deposit();
    }
}

/// Sound: its caller names the most that it may already hold.
contract Kiosk {
    function buy(uint256 most) external payable {
        require(address(this).balance - msg.value <= most, "too full");
    }
}

/// Nobody is paid before a call that moves only books, and that stamps every listener.
contract SettlingBank is NoisyBank {
    bool private settled;

    function settle() external {
        stamp();
        settled = true;
    }

    function collect() external {
        require(settled, "not settled");
        pay(msg.sender, 1 ether);
    }

    receive() external payable {}
}
