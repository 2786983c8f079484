// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Underwriters back fixed-term cover; an assessor approves claims.
contract CoverPool is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Policy {
        address holder;
        uint256 cover;
        uint256 paid;
        uint256 premium;
        uint256 end;
        bool closed;
    }

    uint256 public constant GRACE = 14 days;
    uint256 public constant RATE_BPS = 400;
    IERC20 public immutable asset;
    address public immutable assessor;
    uint256 public immutable fundingEnd;
    uint256 public immutable seasonEnd;

    uint256 public capital;
    uint256 public locked;
    uint256 public totalShares;
    uint256 public policyCount;
    mapping(address => uint256) public shares;
    mapping(uint256 => Policy) public policies;

    constructor(IERC20 asset_, address assessor_) {
        asset = asset_;
        assessor = assessor_;
        fundingEnd = block.timestamp + 14 days;
        seasonEnd = block.timestamp + 379 days;
    }

    function underwrite(uint256 amount) external nonReentrant {
        require(block.timestamp < fundingEnd, "funding closed");
        shares[msg.sender] += amount;
        totalShares += amount;
        capital += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function buyCover(uint256 cover, uint256 duration) external nonReentrant returns (uint256 id) {
        require(block.timestamp >= fundingEnd && block.timestamp + duration <= seasonEnd, "out of season");
        require(duration >= 7 days && cover > 0 && locked + cover <= capital, "bad cover");
        uint256 premium = cover * RATE_BPS * duration / (10_000 * 365 days) + 1;
        id = ++policyCount;
        policies[id] = Policy(msg.sender, cover, 0, premium, block.timestamp + duration, false);
        locked += cover;
        capital += premium;
        asset.safeTransferFrom(msg.sender, address(this), premium);
    }

    function payClaim(uint256 id, uint256 amount) external nonReentrant {
        Policy storage p = policies[id];
        require(msg.sender == assessor, "not assessor");
        require(!p.closed && block.timestamp <= p.end + GRACE, "lapsed");
        require(amount > 0 && p.paid + amount <= p.cover, "over cover");
        p.paid += amount;
        locked -= amount;
        capital -= amount;
        asset.safeTransfer(p.holder, amount);
    }

    function closePolicy(uint256 id) external {
        Policy storage p = policies[id];
        require(p.holder != address(0) && !p.closed && block.timestamp > p.end + GRACE, "not closable");
        p.closed = true;
        locked -= p.cover;
    }

    function redeem(uint256 amount) external nonReentrant {
        require(block.timestamp > seasonEnd + GRACE && locked == 0, "cover outstanding");
        uint256 assets = capital * amount / totalShares;
        shares[msg.sender] -= amount;
        totalShares -= amount;
        capital -= assets;
        asset.safeTransfer(msg.sender, assets);
    }
}
