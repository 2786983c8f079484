// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IPair is IERC20 {
    function getReserves() external view returns (uint112, uint112, uint32);
    function totalSupply() external view returns (uint256);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

contract LpMinter {
    uint256 public constant MINT_RATIO = 170;
    uint256 public constant LIQUIDATION_RATIO = 140;
    uint256 public constant BONUS = 108;

    IPair public immutable pair;
    IStable public immutable stable;
    IPriceFeed public immutable feed0;
    IPriceFeed public immutable feed1;
    uint256 private immutable unit0;
    uint256 private immutable unit1;

    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IPair pair_, IStable stable_, IPriceFeed feed0_, IPriceFeed feed1_, uint8 dec0, uint8 dec1) {
        pair = pair_;
        stable = stable_;
        feed0 = feed0_;
        feed1 = feed1_;
        unit0 = 10 ** uint256(dec0);
        unit1 = 10 ** uint256(dec1);
    }

    function lockAndMint(uint256 lpAmount, uint256 mintAmount) external nonReentrant {
        if (lpAmount > 0) _pull(pair, msg.sender, lpAmount);
        collateral[msg.sender] += lpAmount;
        if (mintAmount == 0) return;
        debt[msg.sender] += mintAmount;
        require(_covers(msg.sender, MINT_RATIO), "ratio");
        stable.mint(msg.sender, mintAmount);
    }

    function repayAndFree(uint256 repayAmount, uint256 lpAmount) external nonReentrant {
        debt[msg.sender] -= repayAmount;
        if (repayAmount > 0) stable.burn(msg.sender, repayAmount);
        if (lpAmount == 0) return;
        collateral[msg.sender] -= lpAmount;
        require(_covers(msg.sender, MINT_RATIO), "ratio");
        _push(pair, msg.sender, lpAmount);
    }

    function liquidate(address account, uint256 repayAmount, uint256 minSeized) external nonReentrant {
        require(!_covers(account, LIQUIDATION_RATIO), "healthy");
        uint256 held = collateral[account];
        uint256 seized = held * repayAmount * BONUS / (collateralValue(held) * 100);
        if (seized > held) seized = held;
        require(seized >= minSeized, "slippage");
        debt[account] -= repayAmount;
        collateral[account] = held - seized;
        stable.burn(msg.sender, repayAmount);
        _push(pair, msg.sender, seized);
    }

    function collateralValue(uint256 lpAmount) public view returns (uint256) {
        (uint256 r0, uint256 r1,) = pair.getReserves();
        uint256 value0 = r0 * _price(feed0) / unit0;
        uint256 value1 = r1 * _price(feed1) / unit1;
        return (value0 + value1) * lpAmount / pair.totalSupply();
    }

    function _covers(address account, uint256 ratio) private view returns (bool) {
        return debt[account] == 0 || collateralValue(collateral[account]) * 100 >= debt[account] * ratio;
    }

    function _price(IPriceFeed source) private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = source.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return uint256(answer) * 1e18 / 10 ** uint256(source.decimals());
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
