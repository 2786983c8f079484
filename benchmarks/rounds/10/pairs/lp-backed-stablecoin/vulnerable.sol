// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function totalSupply() external view returns (uint256);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
}

/// Collateral is the WETH/DAI constant-product pair; the feed quotes WETH in DAI with 8 decimals.
contract LpBackedStablecoin {
    using SafeTransfer for IERC20;

    IERC20 public immutable lp;
    IERC20 public immutable stable;
    IAggregator public immutable feed;
    mapping(address => uint256) public locked;
    mapping(address => uint256) public debt;

    constructor(IERC20 l, IERC20 s, IAggregator f) {
        lp = l;
        stable = s;
        feed = f;
    }

    function lpPrice() public view returns (uint256) {
        (uint112 r0, uint112 r1, ) = IPair(address(lp)).getReserves();
        uint256 value0 = (uint256(r0) * _price()) / 1e8;
        uint256 tvl = value0 + r1;
        return (tvl * 1e18) / lp.totalSupply();
    }

    function draw(uint256 collateral, uint256 amount) external {
        lp.safeTransferFrom(msg.sender, address(this), collateral);
        locked[msg.sender] += collateral;
        debt[msg.sender] += amount;
        require(_covered(msg.sender, 60), "ltv");
        stable.mint(msg.sender, amount);
    }

    function wipe(uint256 collateral, uint256 amount) external {
        debt[msg.sender] -= amount;
        locked[msg.sender] -= collateral;
        require(_covered(msg.sender, 60), "ltv");
        stable.burn(msg.sender, amount);
        lp.safeTransfer(msg.sender, collateral);
    }

    function liquidate(address user, uint256 amount) external {
        require(!_covered(user, 75), "healthy");
        uint256 seized = (amount * 1.08e18) / lpPrice();
        if (seized > locked[user]) seized = locked[user];
        debt[user] -= amount;
        locked[user] -= seized;
        stable.burn(msg.sender, amount);
        lp.safeTransfer(msg.sender, seized);
    }

    function _covered(address user, uint256 ltv) internal view returns (bool) {
        return debt[user] == 0 || debt[user] * 100 <= ((locked[user] * lpPrice()) / 1e18) * ltv;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer, , uint256 updatedAt, ) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
