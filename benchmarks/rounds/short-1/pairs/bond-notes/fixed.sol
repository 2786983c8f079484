// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BondNotes {
    struct Note {
        address owner;
        uint256 payout;
        uint256 maturity;
        bool redeemed;
    }

    uint256 public constant TERM = 30 days;
    uint256 public constant COUPON_BPS = 50;
    IERC20 public immutable token;
    uint256 public couponBudget;
    Note[] public notes;

    constructor(IERC20 token_) {
        token = token_;
    }

    function fund(uint256 amount) external {
        couponBudget += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function buy(uint256 amount) external returns (uint256 id) {
        uint256 coupon = amount * COUPON_BPS / 10000;
        couponBudget -= coupon;
        id = notes.length;
        notes.push(Note(msg.sender, amount + coupon, block.timestamp + TERM, false));
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function preview(address owner, uint256[] calldata ids) public view returns (uint256 total) {
        for (uint256 i; i < ids.length; i++) {
            Note storage n = notes[ids[i]];
            require(n.owner == owner && !n.redeemed, "note");
            require(block.timestamp >= n.maturity, "term");
            total += n.payout;
        }
    }

    function redeem(uint256[] calldata ids) external {
        uint256 total = preview(msg.sender, ids);
        for (uint256 i; i < ids.length; i++) {
            require(!notes[ids[i]].redeemed, "note");
            notes[ids[i]].redeemed = true;
        }
        require(token.transfer(msg.sender, total), "transfer");
    }
}
