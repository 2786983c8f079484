// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Security deposits for an equipment library. A member's deposit is held while she has anything on loan.
contract RentalDeposits {
    uint256 public constant DEPOSIT_PER_ITEM = 50_000_000 gwei;
    uint256 public constant MAX_ITEMS = 8;

    address public immutable librarian;
    mapping(address => uint256) public held;
    mapping(address => uint256) public itemsOut;
    mapping(uint256 => address) public borrowerOf;
    bool private busy;

    event Lodged(address indexed member, uint256 amount);
    event Lent(uint256 indexed item, address indexed member);
    event Returned(uint256 indexed item, address indexed member);
    event Refunded(address indexed member, uint256 amount);

    modifier exclusive() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    constructor() {
        librarian = msg.sender;
    }

    function lodge() external payable exclusive {
        require(msg.value > 0, "nothing sent");
        held[msg.sender] += msg.value;
        emit Lodged(msg.sender, msg.value);
    }

    function checkOut(uint256 item) external exclusive {
        require(borrowerOf[item] == address(0), "item is out");
        uint256 count = itemsOut[msg.sender] + 1;
        require(count <= MAX_ITEMS, "too many items");
        require(held[msg.sender] >= count * DEPOSIT_PER_ITEM, "deposit too small");
        itemsOut[msg.sender] = count;
        borrowerOf[item] = msg.sender;
        emit Lent(item, msg.sender);
    }

    function checkIn(uint256 item) external exclusive {
        require(msg.sender == librarian, "not the librarian");
        address member = borrowerOf[item];
        require(member != address(0), "item is in");
        itemsOut[member] -= 1;
        delete borrowerOf[item];
        emit Returned(item, member);
    }

    function refund() external exclusive {
        require(itemsOut[msg.sender] == 0, "items still out");
        uint256 amount = held[msg.sender];
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
        held[msg.sender] = 0;
        emit Refunded(msg.sender, amount);
    }
}
