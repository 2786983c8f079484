// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Far-side token of a bridge. Large inbound transfers are parked for a day.
contract BridgedToken {
    struct Parked { address to; uint256 amount; uint256 readyAt; }

    uint256 public constant INSTANT_LIMIT = 1000e18;
    address public immutable relayer;
    mapping(bytes32 => bool) public seen;
    mapping(bytes32 => Parked) public parked;
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _transfer(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _transfer(from, to, amount);
        return true;
    }

    event Outbound(address indexed from, address recipient, uint256 amount);

    constructor(address relayer_) {
        relayer = relayer_;
    }

    function deliver(bytes32 id, address to, uint256 amount) external {
        require(msg.sender == relayer, "not relayer");
        require(!seen[id], "delivered");
        seen[id] = true;
        if (amount <= INSTANT_LIMIT) _mint(to, amount);
        else parked[id] = Parked(to, amount, block.timestamp + 1 days);
    }

    function retry(bytes32 id) external {
        Parked memory p = parked[id];
        require(p.amount > 0 && block.timestamp >= p.readyAt, "not ready");
        _mint(p.to, p.amount);
    }

    function bridgeOut(address recipient, uint256 amount) external {
        _burn(msg.sender, amount);
        emit Outbound(msg.sender, recipient, amount);
    }

    function _transfer(address from, address to, uint256 amount) internal {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }

    function _mint(address to, uint256 amount) internal {
        totalSupply += amount;
        balanceOf[to] += amount;
        emit Transfer(address(0), to, amount);
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
        emit Transfer(from, address(0), amount);
    }
}
