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

/// Streams emissions to LP stakers. Gauge balances are transferable.
contract LiquidityGauge is ReentrancyGuard {
    uint256 public constant DURATION = 7 days;
    IERC20 public immutable lp;
    IERC20 public immutable emission;
    address public immutable voter;

    uint256 public totalSupply;
    uint256 public rate;
    uint256 public finishAt;
    uint256 public updatedAt;
    uint256 public index;
    uint256 public idle;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public paidIndex;
    mapping(address => uint256) public owed;

    constructor(IERC20 lp_, IERC20 emission_, address voter_) {
        lp = lp_;
        emission = emission_;
        voter = voter_;
    }

    function notify(uint256 amount) external nonReentrant {
        require(msg.sender == voter, "not voter");
        _accrue();
        require(emission.transferFrom(msg.sender, address(this), amount), "transfer");
        uint256 total = amount + idle;
        if (block.timestamp < finishAt) total += (finishAt - block.timestamp) * rate;
        rate = total / DURATION;
        idle = total % DURATION;
        updatedAt = block.timestamp;
        finishAt = block.timestamp + DURATION;
    }

    function deposit(uint256 amount, address receiver) external nonReentrant {
        require(receiver != address(0), "no receiver");
        _settle(msg.sender);
        totalSupply += amount;
        balanceOf[receiver] += amount;
        require(lp.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 amount, address receiver) external nonReentrant {
        _settle(msg.sender);
        totalSupply -= amount;
        balanceOf[msg.sender] -= amount;
        require(lp.transfer(receiver, amount), "transfer");
    }

    function transfer(address to, uint256 amount) external nonReentrant returns (bool) {
        _settle(msg.sender);
        _settle(to);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function claim() external nonReentrant returns (uint256 amount) {
        _settle(msg.sender);
        amount = owed[msg.sender];
        owed[msg.sender] = 0;
        require(emission.transfer(msg.sender, amount), "transfer");
    }

    function _accrue() private {
        uint256 upTo = block.timestamp < finishAt ? block.timestamp : finishAt;
        if (upTo <= updatedAt) return;
        uint256 released = (upTo - updatedAt) * rate;
        if (totalSupply == 0) idle += released;
        else index += released * 1e27 / totalSupply;
        updatedAt = upTo;
    }

    function _settle(address user) private {
        _accrue();
        owed[user] += balanceOf[user] * (index - paidIndex[user]) / 1e27;
        paidIndex[user] = index;
    }
}
