// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function forceApprove(IERC20 token, address spender, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.approve, (spender, 0)));
        _call(token, abi.encodeCall(IERC20.approve, (spender, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IStrategy {
    function deposit(uint256 amount) external;
    /// @notice Sends back the caller's whole position at book value.
    function exit() external returns (uint256 returned);
}

contract TranchedNote is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Phase { Funding, Invested, Settled }

    struct Tranche {
        uint256 principal;
        uint256 pot;
    }

    uint256 public constant SENIOR = 0;
    uint256 public constant JUNIOR = 1;
    uint256 public constant COUPON_BPS = 500;
    IERC20 public immutable asset;
    IStrategy public immutable strategy;
    uint256 public immutable startsAt;
    uint256 public immutable maturesAt;

    Phase public phase;
    Tranche[2] public tranches;
    mapping(uint256 => mapping(address => uint256)) public holdings;

    constructor(IERC20 asset_, IStrategy strategy_, uint256 startsAt_, uint256 term) {
        require(startsAt_ > block.timestamp && term >= 30 days, "schedule");
        asset = asset_;
        strategy = strategy_;
        startsAt = startsAt_;
        maturesAt = startsAt_ + term;
    }

    function subscribe(uint256 t, uint256 amount) external nonReentrant {
        require(block.timestamp < startsAt, "closed");
        tranches[t].principal += amount;
        tranches[t].pot += amount;
        holdings[t][msg.sender] += amount;
        require(tranches[SENIOR].principal <= tranches[JUNIOR].principal * 4, "junior cover");
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function invest() external nonReentrant {
        require(phase == Phase.Funding, "phase");
        require(block.timestamp >= startsAt && block.timestamp <= startsAt + 2 days, "window");
        phase = Phase.Invested;
        uint256 total = tranches[SENIOR].principal + tranches[JUNIOR].principal;
        asset.forceApprove(address(strategy), total);
        strategy.deposit(total);
    }

    function lapse() external nonReentrant {
        require(phase == Phase.Funding && block.timestamp > startsAt + 2 days, "phase");
        phase = Phase.Settled;
    }

    function settle() external nonReentrant {
        require(phase == Phase.Invested && block.timestamp >= maturesAt, "phase");
        phase = Phase.Settled;
        uint256 returned = strategy.exit();
        uint256 due = (tranches[SENIOR].principal * (10_000 + COUPON_BPS)) / 10_000;
        tranches[SENIOR].pot = returned < due ? returned : due;
        tranches[JUNIOR].pot = returned - tranches[SENIOR].pot;
    }

    function redeem(uint256 t, uint256 amount) external nonReentrant returns (uint256 payout) {
        require(phase == Phase.Settled, "phase");
        Tranche storage tranche = tranches[t];
        payout = (tranche.pot * amount) / tranche.principal;
        holdings[t][msg.sender] -= amount;
        tranche.principal -= amount;
        asset.safeTransfer(msg.sender, payout);
    }
}
