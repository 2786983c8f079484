// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ERC20 {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        _update(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(from != address(0) && to != address(0), "zero address");
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }

    function _update(address from, address to, uint256 amount) internal virtual {
        if (from == address(0)) totalSupply += amount;
        else balanceOf[from] -= amount;
        if (to == address(0)) totalSupply -= amount;
        else balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

contract BridgedEther is ERC20 {
    string public constant name = "Bridged Ether";
    string public constant symbol = "bETH";
    address public immutable attester;
    address public immutable operator = msg.sender;
    mapping(bytes32 => bool) public attested;
    mapping(bytes32 => bool) public processed;

    constructor(address attester_) {
        attester = attester_;
    }

    function replenish() external payable {
        require(msg.sender == operator, "not operator");
    }

    function messageId(address to, uint256 amount, uint256 nonce) public view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), to, amount, nonce));
    }

    function attest(address to, uint256 amount, uint256 nonce) external {
        require(msg.sender == attester && to != address(0), "not allowed");
        attested[messageId(to, amount, nonce)] = true;
    }

    function relay(address to, uint256 amount, uint256 nonce) external {
        bytes32 id = messageId(to, amount, nonce);
        require(attested[id] && !processed[id], "not relayable");
        processed[bytes32(nonce)] = true;
        _update(address(0), to, amount);
    }

    function wrap() external payable {
        _update(address(0), msg.sender, msg.value);
    }

    function unwrap(uint256 amount) external {
        _update(msg.sender, address(0), amount);
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
