// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFlashBorrower {
    function onFlashLoan(uint256 amount, uint256 fee, bytes calldata data) external;
}

contract FlashLendingPool {
    IERC20 public immutable token;
    address public immutable treasury;
    bool private busy;
    mapping(address => uint256) public deposits;

    modifier guarded() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    constructor(IERC20 token_, address treasury_) {
        token = token_;
        treasury = treasury_;
    }

    function deposit(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        deposits[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external guarded {
        deposits[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount), "transfer");
    }

    function flashLoan(uint256 amount, bytes calldata data) external guarded {
        uint256 held = token.balanceOf(address(this));
        uint256 fee = (amount * 5 + 9999) / 10_000;
        require(token.transfer(msg.sender, amount), "transfer");
        IFlashBorrower(msg.sender).onFlashLoan(amount, fee, data);
        require(token.balanceOf(address(this)) >= held + fee, "not repaid");
        deposits[treasury] += fee;
    }
}
