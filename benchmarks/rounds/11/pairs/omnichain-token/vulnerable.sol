// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IEndpoint {
    function dispatch(uint32 chain, bytes32 peer, bytes calldata payload, address refund) external payable;
}

contract OmnichainToken {
    string public constant name = "Orbit";
    string public constant symbol = "ORB";
    uint8 public constant decimals = 18;
    uint256 public constant GLOBAL_SUPPLY = 1_000_000_000_000e18;
    uint256 public constant CONVERSION = 1e10;
    IEndpoint public immutable endpoint;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(uint32 => bytes32) public peers;
    mapping(bytes32 => bool) public delivered;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed holder, address indexed spender, uint256 amount);

    constructor(IEndpoint e, bool home) {
        endpoint = e;
        if (home) _mint(msg.sender, GLOBAL_SUPPLY);
    }

    function setPeer(uint32 chain, bytes32 peer) external onlyOwner {
        peers[chain] = peer;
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

    function send(uint32 chain, address to, uint256 amount) external payable {
        require(peers[chain] != 0 && to != address(0), "bad destination");
        uint256 units = amount / CONVERSION;
        require(units > 0, "bad amount");
        amount = units * CONVERSION;
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        emit Transfer(msg.sender, address(0), amount);
        endpoint.dispatch{value: msg.value}(
            chain,
            peers[chain],
            abi.encodePacked(to, uint64(units)),
            msg.sender
        );
    }

    function onMessage(uint32 chain, bytes32 sender, bytes32 guid, bytes calldata payload) external {
        require(msg.sender == address(endpoint), "not endpoint");
        require(sender != 0 && sender == peers[chain], "not peer");
        require(!delivered[guid] && payload.length == 28, "bad message");
        delivered[guid] = true;
        _mint(address(bytes20(payload[:20])), uint256(uint64(bytes8(payload[20:]))) * CONVERSION);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _move(address from, address to, uint256 amount) internal {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
