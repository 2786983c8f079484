// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

/// In place of an outside token that calls a holder who has asked for it, as ERC-777 does: just before
/// she pays, or just after she is paid. It calls nobody else. Only its deployer can mint.
contract StandInHookToken {
    string public constant name = "Stand-in token";
    string public constant symbol = "TOKEN";
    uint8 public immutable decimals;

    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    address private immutable minter = msg.sender;
    mapping(address => mapping(bool asPayer => bool)) private listens;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(uint8 decimals_) {
        decimals = decimals_;
    }

    function listenToTransfers(bool asPayer) external {
        listens[msg.sender][asPayer] = true;
    }

    function mint(address to, uint256 amount) external {
        require(msg.sender == minter, "not the minter");
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        uint256 allowed = allowance[from][msg.sender];
        require(allowed >= amount, "allowance too low");
        if (allowed != type(uint256).max) allowance[from][msg.sender] = allowed - amount;
        return move(from, to, amount);
    }

    function move(address from, address to, uint256 amount) private returns (bool) {
        if (listens[from][true]) tell(from);
        require(balanceOf[from] >= amount, "balance too low");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        if (listens[to][false]) tell(to);
        return true;
    }

    function tell(address holder) private {
        (bool ok,) = holder.call(abi.encodeWithSignature("onTransfer()"));
        require(ok, "the holder refuses");
    }
}
