// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Binary prediction markets with fully collateralised outcome shares.
contract OutcomeMarkets is ReentrancyGuard {
    enum Result { Open, No, Yes, Invalid }

    struct Market {
        address resolver;
        uint256 closesAt;
        Result result;
    }

    IERC20 public immutable collateral;
    uint256 public marketCount;
    mapping(uint256 => Market) public markets;
    mapping(uint256 => mapping(address => uint256)) public balanceOf;
    mapping(address => mapping(address => bool)) public isOperator;

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function shareId(uint256 market, bool yes) public pure returns (uint256) {
        return market * 2 + (yes ? 1 : 0);
    }

    function create(address resolver, uint256 closesAt) external returns (uint256 id) {
        require(resolver != address(0) && closesAt > block.timestamp, "bad market");
        id = ++marketCount;
        markets[id] = Market(resolver, closesAt, Result.Open);
    }

    function split(uint256 id, uint256 amount) external nonReentrant {
        require(block.timestamp < markets[id].closesAt, "closed");
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer");
        balanceOf[shareId(id, true)][msg.sender] += amount;
        balanceOf[shareId(id, false)][msg.sender] += amount;
    }

    function combine(uint256 id, uint256 amount) external nonReentrant {
        balanceOf[shareId(id, true)][msg.sender] -= amount;
        balanceOf[shareId(id, false)][msg.sender] -= amount;
        require(collateral.transfer(msg.sender, amount), "transfer");
    }

    function setOperator(address operator, bool allowed) external {
        isOperator[msg.sender][operator] = allowed;
    }

    function transferShares(address from, address to, uint256 share, uint256 amount) external {
        require(from == msg.sender || isOperator[from][msg.sender], "denied");
        balanceOf[share][from] -= amount;
        balanceOf[share][to] += amount;
    }

    function resolve(uint256 id, Result result) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver && block.timestamp >= m.closesAt, "denied");
        require(m.result == Result.Open && result != Result.Open, "resolved");
        m.result = result;
    }

    function expire(uint256 id) external {
        Market storage m = markets[id];
        require(m.resolver != address(0) && m.result == Result.Open, "denied");
        require(block.timestamp > m.closesAt + 30 days, "too early");
        m.result = Result.Invalid;
    }

    function redeem(uint256 id) external nonReentrant returns (uint256 out) {
        Result r = markets[id].result;
        require(r != Result.Open, "open");
        uint256 yes = balanceOf[shareId(id, true)][msg.sender];
        uint256 no = balanceOf[shareId(id, false)][msg.sender];
        delete balanceOf[shareId(id, true)][msg.sender];
        delete balanceOf[shareId(id, false)][msg.sender];
        if (r == Result.Yes) out = yes;
        else if (r == Result.No) out = no;
        else out = yes + no;
        require(collateral.transfer(msg.sender, out), "transfer");
    }
}
