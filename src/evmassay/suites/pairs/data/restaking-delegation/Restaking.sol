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

/// Restaked tokens back an operator and stay slashable until an unbonding completes.
contract Restaking is ReentrancyGuard {
    struct Pool {
        bool registered;
        uint256 assets;
        uint256 shares;
    }

    struct Unbonding {
        address staker;
        address operator;
        uint256 shares;
        uint256 readyAt;
    }

    uint256 public constant UNBONDING = 7 days;
    IERC20 public immutable token;
    address public immutable slasher;
    address public immutable insuranceFund;
    mapping(address => Pool) public pools;
    mapping(address => mapping(address => uint256)) public sharesOf;
    Unbonding[] public queue;

    constructor(IERC20 token_, address slasher_, address fund_) {
        token = token_;
        slasher = slasher_;
        insuranceFund = fund_;
    }

    function register() external {
        pools[msg.sender].registered = true;
    }

    function delegate(address operator, uint256 amount) external nonReentrant {
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        _enter(operator, amount);
    }

    function undelegate(address operator, uint256 shares) external nonReentrant returns (uint256) {
        require(shares > 0, "zero");
        sharesOf[operator][msg.sender] -= shares;
        queue.push(Unbonding(msg.sender, operator, shares, block.timestamp + UNBONDING));
        return queue.length - 1;
    }

    function complete(uint256[] calldata ids) external nonReentrant {
        require(token.transfer(msg.sender, _release(ids)), "transfer");
    }

    function completeInto(uint256[] calldata ids, address operator) external nonReentrant {
        _enter(operator, _release(ids));
    }

    function slash(address operator, uint256 bps) external nonReentrant {
        require(msg.sender == slasher && bps <= 5000, "denied");
        uint256 amount = pools[operator].assets * bps / 10_000;
        pools[operator].assets -= amount;
        require(token.transfer(insuranceFund, amount), "transfer");
    }

    function _enter(address operator, uint256 amount) private {
        Pool storage p = pools[operator];
        require(p.registered, "unknown operator");
        uint256 shares = p.shares == 0 ? amount : amount * p.shares / p.assets;
        require(shares > 0, "zero");
        p.assets += amount;
        p.shares += shares;
        sharesOf[operator][msg.sender] += shares;
    }

    function _load(uint256[] calldata ids) private view returns (Unbonding[] memory list) {
        list = new Unbonding[](ids.length);
        for (uint256 i; i < ids.length; i++) {
            list[i] = queue[ids[i]];
            require(list[i].staker == msg.sender, "not staker");
            require(block.timestamp >= list[i].readyAt, "unbonding");
        }
    }

    function _release(uint256[] calldata ids) private returns (uint256 total) {
        Unbonding[] memory list = _load(ids);
        for (uint256 i; i < list.length; i++) {
            Pool storage p = pools[list[i].operator];
            uint256 amount = list[i].shares * p.assets / p.shares;
            p.assets -= amount;
            p.shares -= list[i].shares;
            total += amount;
            delete queue[ids[i]];
        }
    }
}
