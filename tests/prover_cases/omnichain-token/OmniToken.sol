// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// A bridged token. Inbound messages above the limit are parked and retried later.
contract OmniToken {
    string public constant name = "Omni Dollar";
    string public constant symbol = "oUSD";
    uint8 public constant decimals = 18;
    uint256 public constant INSTANT_LIMIT = 10_000e18;

    address public immutable endpoint;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(bytes32 => uint256) public parkedAt;
    mapping(bytes32 => bool) public delivered;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Sent(address indexed from, uint256 indexed chainId, uint256 amount);

    constructor(address endpoint_) {
        endpoint = endpoint_;
    }

    function receiveMessage(uint256 nonce, address to, uint256 amount) external {
        require(msg.sender == endpoint, "not endpoint");
        bytes32 id = keccak256(abi.encode(nonce, to, amount));
        if (amount > INSTANT_LIMIT) parkedAt[id] = block.timestamp;
        else _deliver(id, to, amount);
    }

    function retryMessage(uint256 nonce, address to, uint256 amount) external {
        bytes32 id = keccak256(abi.encode(nonce, to, amount));
        require(block.timestamp >= parkedAt[id] + 1 days, "too early");
        _deliver(id, to, amount);
    }

    function bridgeOut(uint256 chainId, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        emit Transfer(msg.sender, address(0), amount);
        emit Sent(msg.sender, chainId, amount);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function _deliver(bytes32 id, address to, uint256 amount) private {
        require(!delivered[id], "delivered");
        delivered[id] = true;
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }
}
