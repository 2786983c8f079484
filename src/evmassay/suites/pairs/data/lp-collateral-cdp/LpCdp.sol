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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IAggregator {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IPair {
    function totalSupply() external view returns (uint256);
    function getReserves() external view returns (uint112, uint112, uint32);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

library Math {
    function sqrt(uint256 x) internal pure returns (uint256 y) {
        y = x;
        uint256 z = x / 2 + 1;
        while (z < y) {
            y = z;
            z = (x / z + z) / 2;
        }
    }

    function min(uint256 a, uint256 b) internal pure returns (uint256) {
        return a < b ? a : b;
    }
}

/// @notice Mints a stablecoin against constant-product LP tokens of two 18-decimal assets.
contract LpCdp {
    using SafeERC20 for IERC20;

    uint256 public constant MINT_RATIO = 150;
    uint256 public constant LIQUIDATION_RATIO = 125;

    address public immutable pair;
    IStable public immutable stable;
    IAggregator public immutable feed0;
    IAggregator public immutable feed1;

    mapping(address => uint256) public locked;
    mapping(address => uint256) public debt;

    constructor(address pair_, IStable stable_, IAggregator feed0_, IAggregator feed1_) {
        require(feed0_.decimals() == 8 && feed1_.decimals() == 8, "feeds");
        pair = pair_;
        stable = stable_;
        feed0 = feed0_;
        feed1 = feed1_;
    }

    function lpPrice() public view returns (uint256) {
        (uint256 r0, uint256 r1,) = IPair(pair).getReserves();
        uint256 value0 = r0 * _read(feed0) / 1e8;
        uint256 value1 = r1 * _read(feed1) / 1e8;
        return (value0 + value1) * 1e18 / IPair(pair).totalSupply();
    }

    function lock(uint256 amount) external {
        IERC20(pair).safeTransferFrom(msg.sender, address(this), amount);
        locked[msg.sender] += amount;
    }

    function free(uint256 amount) external {
        locked[msg.sender] -= amount;
        require(_covered(msg.sender, MINT_RATIO), "ratio");
        IERC20(pair).safeTransfer(msg.sender, amount);
    }

    function draw(uint256 amount) external {
        debt[msg.sender] += amount;
        require(_covered(msg.sender, MINT_RATIO), "ratio");
        stable.mint(msg.sender, amount);
    }

    function wipe(uint256 amount) external {
        debt[msg.sender] -= amount;
        stable.burn(msg.sender, amount);
    }

    function liquidate(address user, uint256 amount, uint256 minSeized) external {
        require(!_covered(user, LIQUIDATION_RATIO), "covered");
        uint256 seized = Math.min(amount * 1.08e18 / lpPrice(), locked[user]);
        require(seized >= minSeized, "slippage");
        debt[user] -= amount;
        locked[user] -= seized;
        stable.burn(msg.sender, amount);
        IERC20(pair).safeTransfer(msg.sender, seized);
    }

    function _covered(address user, uint256 ratio) internal view returns (bool) {
        return debt[user] == 0 || locked[user] * lpPrice() / 1e18 * 100 >= debt[user] * ratio;
    }

    function _read(IAggregator feed) internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return uint256(answer);
    }
}
