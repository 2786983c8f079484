// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IWETH is IERC20 {
    function deposit() external payable;
}

contract PayrollWallet {
    IWETH public immutable weth;
    mapping(address => uint256) public balanceOf;

    event Credited(address indexed payer, address indexed account, uint256 amount);

    constructor(IWETH w) { weth = w; }

    function deposit(address account, uint256 amount) external {
        require(weth.transferFrom(msg.sender, address(this), amount), "transfer");
        _credit(account, amount);
    }

    function depositMany(address[] calldata accounts, uint256[] calldata amounts) external payable {
        require(accounts.length == amounts.length, "length");
        weth.deposit{value: msg.value}();
        uint256 remaining = msg.value;
        for (uint256 i; i < accounts.length; i++) {
            require(amounts[i] <= msg.value, "value");
            remaining = remaining > amounts[i] ? remaining - amounts[i] : 0;
            _credit(accounts[i], amounts[i]);
        }
        if (remaining > 0) _credit(msg.sender, remaining);
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        require(weth.transfer(msg.sender, amount), "transfer");
    }

    function _credit(address account, uint256 amount) internal {
        require(account != address(0), "zero");
        balanceOf[account] += amount;
        emit Credited(msg.sender, account, amount);
    }
}
