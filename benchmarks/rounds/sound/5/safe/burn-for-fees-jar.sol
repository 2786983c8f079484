// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// A fixed-supply token with a jar of protocol fees. Whoever burns a set number of tokens takes
/// the whole jar, so searchers buy and burn whenever the jar is worth more than the tokens.
contract BurnForFeesJar {
    string public constant name = "Ember";
    string public constant symbol = "EMBR";
    uint8 public constant decimals = 18;
    uint256 public constant BURN_AMOUNT = 1_000e18;
    uint256 public totalSupply = 10_000_000e18;
    uint256 public jar;
    uint256 public epoch;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor() {
        balanceOf[msg.sender] = totalSupply;
        emit Transfer(address(0), msg.sender, totalSupply);
    }

    function payFees() external payable {
        jar += msg.value;
    }

    /// The epoch and the minimum keep the loser of a race from burning for an empty jar.
    function burnAndTake(uint256 expectedEpoch, uint256 minOut) external {
        uint256 amount = jar;
        require(expectedEpoch == epoch && amount > 0 && amount >= minOut, "jar changed");
        balanceOf[msg.sender] -= BURN_AMOUNT;
        totalSupply -= BURN_AMOUNT;
        jar = 0;
        epoch++;
        emit Transfer(msg.sender, address(0), BURN_AMOUNT);
        _send(msg.sender, amount);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        require(to != address(0), "zero address");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
