// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
}

contract PegModule {
    IERC20 public immutable reserve;
    uint256 public immutable scale;
    address public immutable treasury = msg.sender;
    uint256 public constant FEE_BPS = 10;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20 r) { reserve = r; scale = 10 ** (18 - r.decimals()); }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function deposit(uint256 assets) external {
        require(reserve.transferFrom(msg.sender, address(this), assets), "transfer");
        totalSupply += assets * scale;
        balanceOf[msg.sender] += assets * scale;
    }

    function redeem(uint256 amount) external {
        uint256 assets = amount * 10_000 / (10_000 + FEE_BPS) / scale;
        _burn(assets * scale, amount - assets * scale);
        require(reserve.transfer(msg.sender, assets), "transfer");
    }

    function withdraw(uint256 assets) external {
        uint256 amount = assets;
        _burn(amount, (amount * FEE_BPS + 9_999) / 10_000);
        require(reserve.transfer(msg.sender, assets), "transfer");
    }

    function _burn(uint256 amount, uint256 fee) internal {
        balanceOf[msg.sender] -= amount + fee;
        balanceOf[treasury] += fee;
        totalSupply -= amount;
    }
}
