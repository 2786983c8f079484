// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface ITrigger {
    /// True when the insured event occurred inside the period.
    function occurred(uint256 from, uint256 to) external view returns (bool);
}

/// Parametric cover. Underwriters subscribe before the season and leave as capital frees up.
contract CoverPool {
    using SafeERC20 for IERC20;

    struct Policy {
        address holder;
        uint64 start;
        uint64 end;
        bool active;
        uint256 amount;
    }

    uint256 public constant WAITING_PERIOD = 7 days;
    uint256 public constant CLAIM_WINDOW = 14 days;
    uint256 public constant ANNUAL_RATE_BPS = 600;

    IERC20 public immutable asset;
    ITrigger public immutable trigger;
    uint256 public immutable salesOpen;
    uint256 public immutable salesClose;
    uint256 public capital;
    uint256 public lockedCapital;
    uint256 public totalUnits;
    uint256 public distributedPerUnit;
    mapping(address => uint256) public units;
    mapping(address => uint256) public withdrawn;
    Policy[] public policies;

    event Purchased(uint256 indexed id, address indexed holder, uint256 amount);
    event Paid(uint256 indexed id);

    constructor(IERC20 asset_, ITrigger trigger_, uint256 open, uint256 close) {
        require(block.timestamp < open && open < close, "bad season");
        asset = asset_;
        trigger = trigger_;
        salesOpen = open;
        salesClose = close;
    }

    function underwrite(uint256 amount) external {
        require(block.timestamp < salesOpen, "season started");
        asset.safeTransferFrom(msg.sender, address(this), amount);
        units[msg.sender] += amount;
        totalUnits += amount;
        capital += amount;
    }

    function buy(uint256 amount, uint64 duration) external returns (uint256 id) {
        require(block.timestamp >= salesOpen && block.timestamp < salesClose, "sales closed");
        require(amount > 0 && duration >= 30 days && duration <= 365 days, "bad terms");
        require(lockedCapital + amount <= capital, "capacity");
        uint256 premium = (amount * ANNUAL_RATE_BPS * duration) / (10_000 * 365 days) + 1;
        asset.safeTransferFrom(msg.sender, address(this), premium);
        capital += premium;
        lockedCapital += amount;
        uint64 start = uint64(block.timestamp + WAITING_PERIOD);
        id = policies.length;
        policies.push(Policy(msg.sender, start, start + duration, true, amount));
        emit Purchased(id, msg.sender, amount);
    }

    function claim(uint256 id) external {
        Policy storage p = policies[id];
        require(p.active, "inactive");
        require(trigger.occurred(p.start, p.end), "no event");
        p.active = false;
        lockedCapital -= p.amount;
        capital -= p.amount;
        asset.safeTransfer(p.holder, p.amount);
        emit Paid(id);
    }

    function release(uint256[] calldata ids) external {
        for (uint256 i; i < ids.length; ++i) {
            Policy storage p = policies[ids[i]];
            require(block.timestamp > p.end + CLAIM_WINDOW, "still claimable");
            p.active = false;
            lockedCapital -= p.amount;
        }
    }

    function withdraw() external {
        require(block.timestamp >= salesClose, "season running");
        distributedPerUnit += ((capital - lockedCapital) * 1e27) / totalUnits;
        capital = lockedCapital;
        uint256 amount = (units[msg.sender] * distributedPerUnit) / 1e27 - withdrawn[msg.sender];
        withdrawn[msg.sender] += amount;
        asset.safeTransfer(msg.sender, amount);
    }
}
