// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFlashBorrower {
    function onFlashLoan(uint256 amount, uint256 fee, bytes calldata data) external returns (bytes32);
}

// Flash lender with one capital provider. Borrowers lose a 0.09% fee to the provider and keep any
// profit they make elsewhere. Only the caller is ever called back or charged.
contract FlashLoanFeeDesk {
    bytes32 public constant ACCEPTED = keccak256("FlashLoanFeeDesk.accepted");
    IERC20 public immutable token;
    address public immutable provider;
    uint256 public feesEarned;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
        provider = msg.sender;
    }

    function supply(uint256 amount) external nonReentrant {
        require(msg.sender == provider, "not provider");
        _pull(token, amount);
    }

    function recall(uint256 amount) external nonReentrant {
        require(msg.sender == provider, "not provider");
        _push(token, provider, amount);
    }

    function flashFee(uint256 amount) public pure returns (uint256) {
        return (amount * 9 + 9999) / 10000;
    }

    function flashLoan(uint256 amount, bytes calldata data) external nonReentrant {
        require(amount > 0 && amount <= token.balanceOf(address(this)), "bad amount");
        uint256 fee = flashFee(amount);
        feesEarned += fee;
        _push(token, msg.sender, amount);
        require(IFlashBorrower(msg.sender).onFlashLoan(amount, fee, data) == ACCEPTED, "refused");
        _pull(token, amount + fee);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
