// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract OverflowSale {
    IERC20 public immutable saleToken;
    IERC20 public immutable payment;
    address public immutable issuer = msg.sender;
    uint256 public offered;
    uint256 public hardCap;
    uint256 public end;
    uint256 public committed;
    bool public collected;
    mapping(address => uint256) public commitments;

    constructor(IERC20 s, IERC20 p) { saleToken = s; payment = p; }

    function start(uint256 amount, uint256 cap, uint256 duration) external {
        require(msg.sender == issuer && end == 0 && cap > 0, "start");
        (offered, hardCap, end) = (amount, cap, block.timestamp + duration);
        require(saleToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function commit(uint256 amount) external {
        require(block.timestamp < end, "closed");
        commitments[msg.sender] += amount;
        committed += amount;
        require(payment.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function accepted() public view returns (uint256) {
        return committed < hardCap ? committed : hardCap;
    }

    function claim() external {
        uint256 amount = commitments[msg.sender];
        require(block.timestamp >= end && amount > 0, "state");
        commitments[msg.sender] = 0;
        uint256 bought = offered * accepted() / hardCap * amount / committed;
        uint256 refund = (committed - accepted()) * amount / committed;
        require(saleToken.transfer(msg.sender, bought), "transfer");
        if (refund > 0) require(payment.transfer(msg.sender, refund), "transfer");
    }

    function collectProceeds() external {
        require(end != 0 && block.timestamp >= end && !collected, "state");
        collected = true;
        require(payment.transfer(issuer, committed), "transfer");
        require(saleToken.transfer(issuer, offered * (hardCap - accepted()) / hardCap), "transfer");
    }
}
