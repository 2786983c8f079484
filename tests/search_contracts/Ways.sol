// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Plain is Bank {}

contract Ticketed {
    function buy() external payable {
        require(msg.value == 0.37 ether, "wrong price");
    }
}

contract Registered is Bank {
    mapping(address => bool) private known;

    function register() external {
        known[msg.sender] = true;
    }

    function deposit() public payable override {
        require(known[msg.sender]);
        super.deposit();
    }
}

contract Pushed is Token {
    IERC20 private token;
    uint256 private booked;

    constructor(IERC20 token_) {
        token = token_;
    }

    function book(address to) external {
        uint256 sent = token.balanceOf(address(this)) - booked;
        require(sent > 0);
        booked += sent;
        issue(to, sent);
    }
}

contract Guestbook {
    mapping(address => bool) public signed;

    function sign() external {
        signed[msg.sender] = true;
    }
}

contract Lockers {
    event Rented(address indexed who, uint256 number);

    uint256 private next = 7_000;
    mapping(uint256 => address) private tenant;
    mapping(uint256 => uint256) private held;

    function rent() external payable {
        (tenant[next], held[next]) = (msg.sender, msg.value);
        emit Rented(msg.sender, next++);
    }

    function vacate(uint256 number) external {
        require(tenant[number] == msg.sender);
        delete tenant[number];
        pay(msg.sender, held[number]);
    }
}

contract Noticed is Bank {
    mapping(address => uint256) private asked;

    function giveNotice() external {
        asked[msg.sender] = block.timestamp;
    }

    function withdraw(uint256 amount) public override {
        require(asked[msg.sender] > 0 && block.timestamp > asked[msg.sender] + 30 days);
        super.withdraw(amount);
    }
}

contract Till is Owned {
    function buy() external payable {}

    function empty() external onlyOwner {
        pay(owner, address(this).balance);
    }
}

contract OpenTill {
    function buy() external payable {}

    function grab() external {
        pay(msg.sender, address(this).balance);
    }
}

contract TillWithAFloor {
    function buy() external payable {}

    function grab(uint256 atLeast) external {
        require(address(this).balance >= atLeast);
        pay(msg.sender, address(this).balance);
    }
}
