// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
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

/// Single-pair market. Both tokens use 18 decimals and the feed uses 8.
contract IsolatedCreditMarket {
    using SafeTransfer for IERC20;

    IERC20 public immutable collateral;
    IERC20 public immutable stable;
    IAggregator public immutable feed;
    uint256 public constant BORROW_LTV = 7500;
    uint256 public constant LIQUIDATION_LTV = 8000;
    uint256 public constant BONUS = 10500;
    mapping(address => uint256) public deposits;
    mapping(address => uint256) public debts;

    event Liquidated(address indexed user, uint256 paid, uint256 seized);

    constructor(IERC20 c, IERC20 s, IAggregator f) {
        collateral = c;
        stable = s;
        feed = f;
    }

    function deposit(uint256 amount) external {
        collateral.safeTransferFrom(msg.sender, address(this), amount);
        deposits[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        require(_within(msg.sender, BORROW_LTV), "ltv");
        collateral.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debts[msg.sender] += amount;
        require(_within(msg.sender, BORROW_LTV), "ltv");
        stable.mint(msg.sender, amount);
    }

    function repay(address user, uint256 amount) external {
        _repay(user, amount);
    }

    function liquidate(address user, uint256 amount) external {
        require(!_within(user, LIQUIDATION_LTV), "healthy");
        uint256 paid = _repay(user, amount);
        uint256 seized = (paid * BONUS * 1e8) / (_price() * 10000);
        if (seized > deposits[user]) seized = deposits[user];
        deposits[user] -= seized;
        collateral.safeTransfer(msg.sender, seized);
        emit Liquidated(user, paid, seized);
    }

    function _repay(address user, uint256 amount) internal returns (uint256 paid) {
        paid = amount > debts[user] ? debts[user] : amount;
        debts[user] -= paid;
        stable.burn(msg.sender, paid);
    }

    function _within(address user, uint256 ltv) internal view returns (bool) {
        if (debts[user] == 0) return true;
        return debts[user] * 10000 <= ((deposits[user] * _price()) / 1e8) * ltv;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer, , uint256 updatedAt, ) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }
}
