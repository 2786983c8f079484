// SPDX-License-Identifier: MIT
// Fixed-supply token in which every transfer burns 1% and pays 1% to a reforestation fund.
// Recipients get less than was sent, on purpose; the rates can never change.

pragma solidity ^0.8.20;

contract EmberDeflationaryToken {
    string public constant name = "Ember";
    string public constant symbol = "EMB";
    uint8 public constant decimals = 18;
    address public immutable fund;
    uint256 public totalSupply = 1_000_000e18;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor(address f) {
        require(f != address(0), "zero fund");
        fund = f;
        balanceOf[msg.sender] = totalSupply;
        emit Transfer(address(0), msg.sender, totalSupply);
    }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        if (allowance[from][msg.sender] != type(uint256).max) allowance[from][msg.sender] -= value;
        _move(from, to, value);
        return true;
    }

    function _move(address from, address to, uint256 value) private {
        require(from != address(0) && to != address(0) && to != address(this), "bad address");
        uint256 cut = value / 100;
        balanceOf[from] -= value;
        balanceOf[to] += value - 2 * cut;
        balanceOf[fund] += cut;
        totalSupply -= cut;
        emit Transfer(from, to, value - 2 * cut);
        emit Transfer(from, fund, cut);
        emit Transfer(from, address(0), cut);
    }
}
