// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Settings is Owned {
    uint256 public fee = 3;

    function setFee(uint256 fee_) external onlyOwner {
        fee = fee_;
    }
}

contract OpenSettings is Settings {
    function claim() external {
        owner = msg.sender;
    }

    function renounce() external {
        owner = address(0);
    }
}

contract SettingsForSale is Settings {
    function claim() external payable {
        require(msg.value >= 1 ether, "too little");
        pay(owner, msg.value);
        owner = msg.sender;
    }
}

contract InheritedSettings is Settings {
    uint256 private immutable opensAt = block.timestamp + 365 days;

    function claim() external {
        require(block.timestamp > opensAt, "the owner is alive");
        owner = msg.sender;
    }
}

contract ThresholdSettings is Settings {
    uint256 private immutable threshold;

    constructor(uint256 threshold_) {
        threshold = threshold_;
    }

    function claim(uint256 named) external {
        require(named >= threshold, "below the threshold");
        owner = msg.sender;
    }
}

abstract contract Staffed {
    mapping(address => bool) internal staff;

    constructor() {
        staff[msg.sender] = true;
    }

    modifier onlyStaff() {
        require(staff[msg.sender], "not staff");
        _;
    }

    function appoint(address member) external {
        staff[member] = true;
    }
}

contract StaffSetFees is Staffed {
    uint256 public fee = 3;

    function setFee(uint256 fee_) external onlyStaff {
        fee = fee_;
    }
}

contract StaffPause is Staffed, Bank {
    bool private paused;

    function pause() external onlyStaff {
        paused = true;
    }

    function deposit() public payable override {
        require(!paused, "paused");
        super.deposit();
    }
}

/// Sound: anyone may join, and members may post.
contract Club is Staffed {
    mapping(address => uint256) public posts;

    function post() external onlyStaff {
        posts[msg.sender]++;
    }
}

/// Sound: the deployer holds the first turn, which he may use once or anyone may end.
contract FirstTurn {
    address private turn = msg.sender;

    function play() external {
        require(msg.sender == turn, "not your turn");
        delete turn;
    }

    function skip() external {
        delete turn;
    }
}

contract Mortal is Settings {
    function kill() external {
        selfdestruct(payable(owner));
    }

    function retire() external onlyOwner {
        selfdestruct(payable(owner));
    }
}

contract Expiring is Settings {
    uint256 private immutable endsAt = block.timestamp + 365 days;

    function kill() external {
        require(block.timestamp > endsAt, "still running");
        selfdestruct(payable(owner));
    }
}

contract Forwarder {
    function run(address code) external {
        (bool ok,) = code.delegatecall("");
        require(ok, "failed");
    }

    function ping(address other) external {
        (bool ok,) = other.call("");
        require(ok, "failed");
    }
}
