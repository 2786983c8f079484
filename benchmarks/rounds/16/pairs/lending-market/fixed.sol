// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Isolated Ethereum mainnet market in which one lender funds a collateralised credit pool.
contract CreditMarket {
    using SafeERC20 for IERC20;

    uint256 private constant RAY = 1e27;
    uint256 public constant BORROW_LTV = 70;
    uint256 public constant LIQUIDATION_LTV = 80;
    uint256 public constant BONUS = 5;
    uint256 public constant ANNUAL_RATE = 0.06e27;

    IERC20 public immutable loanToken;
    IERC20 public immutable collateralToken;
    IAggregatorV3 public immutable feed;
    address public immutable lender;
    uint256 public immutable maxPriceAge;
    uint256 public immutable minDebt;
    uint256 private immutable priceScale;

    uint256 public index = RAY;
    uint256 public lastAccrual;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debtShares;

    event Liquidated(address indexed user, uint256 repaid, uint256 seized);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    /// @dev Both tokens have 18 decimals; the feed quotes collateral in the loan token.
    constructor(IERC20 loan_, IERC20 collateral_, IAggregatorV3 feed_, uint256 maxPriceAge_, uint256 minDebt_) {
        require(loan_ != collateral_, "same token");
        loanToken = loan_;
        collateralToken = collateral_;
        feed = feed_;
        maxPriceAge = maxPriceAge_;
        minDebt = minDebt_;
        priceScale = 10 ** feed_.decimals();
        lender = msg.sender;
        lastAccrual = block.timestamp;
    }

    function fund(uint256 amount) external nonReentrant {
        require(msg.sender == lender, "not lender");
        loanToken.pull(msg.sender, amount);
    }

    function defund(uint256 amount) external nonReentrant {
        require(msg.sender == lender, "not lender");
        loanToken.safeTransfer(msg.sender, amount);
    }

    function addCollateral(uint256 amount) external nonReentrant {
        collateral[msg.sender] += amount;
        collateralToken.pull(msg.sender, amount);
    }

    function removeCollateral(uint256 amount) external nonReentrant {
        _accrue();
        collateral[msg.sender] -= amount;
        require(_within(msg.sender, BORROW_LTV), "undercollateralised");
        collateralToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external nonReentrant {
        _accrue();
        debtShares[msg.sender] += (amount * RAY + index - 1) / index;
        require(_toDebt(debtShares[msg.sender]) >= minDebt, "debt too small");
        require(_within(msg.sender, BORROW_LTV), "undercollateralised");
        loanToken.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 shares) external nonReentrant {
        _accrue();
        debtShares[msg.sender] -= shares;
        uint256 left = _toDebt(debtShares[msg.sender]);
        require(left == 0 || left >= minDebt, "debt too small");
        loanToken.pull(msg.sender, _toDebt(shares));
    }

    /// @notice Closes a position. Any shortfall is written off against the lender.
    function liquidate(address user, uint256 maxRepay, uint256 minSeized) external nonReentrant {
        _accrue();
        require(!_within(user, LIQUIDATION_LTV), "healthy");
        uint256 price = _price();
        uint256 repaid = _toDebt(debtShares[user]);
        uint256 seized = repaid * (100 + BONUS) * priceScale / (price * 100);
        if (seized > collateral[user]) {
            seized = collateral[user];
            repaid = seized * price * 100 / (priceScale * (100 + BONUS));
        }
        require(repaid <= maxRepay && seized >= minSeized, "slippage");
        debtShares[user] = 0;
        collateral[user] -= seized;
        loanToken.pull(msg.sender, repaid);
        collateralToken.safeTransfer(msg.sender, seized);
        emit Liquidated(user, repaid, seized);
    }

    function _accrue() private {
        index += index * ANNUAL_RATE * (block.timestamp - lastAccrual) / (365 days * RAY);
        lastAccrual = block.timestamp;
    }

    function _toDebt(uint256 shares) private view returns (uint256) {
        return (shares * index + RAY - 1) / RAY;
    }

    function _within(address user, uint256 ltv) private view returns (bool) {
        if (debtShares[user] == 0) return true;
        return _toDebt(debtShares[user]) * 100 * priceScale <= collateral[user] * _price() * ltv;
    }

    function _price() private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= maxPriceAge, "bad price");
        return uint256(answer);
    }
}
