// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract TermNotes {
    struct Note { uint256 face; uint256 maturity; }

    IERC20 public immutable asset;
    uint256 public nextId = 1;
    mapping(uint256 => Note) public notes;
    mapping(uint256 => address) public ownerOf;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public getApproved;
    mapping(uint256 => uint256) public askOf;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed spender, uint256 indexed id);

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function issue(address to, uint256 face, uint256 term) external returns (uint256 id) {
        require(to != address(0) && face > 0 && term <= 1460 days, "terms");
        asset.safeTransferFrom(msg.sender, address(this), face);
        id = nextId++;
        notes[id] = Note(face, block.timestamp + term);
        _move(address(0), to, id);
    }

    function approve(address spender, uint256 id) external {
        require(msg.sender == ownerOf[id], "not owner");
        getApproved[id] = spender;
        emit Approval(msg.sender, spender, id);
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(from == ownerOf[id] && from != address(0) && to != address(0), "input");
        require(msg.sender == from || msg.sender == getApproved[id], "not allowed");
        delete getApproved[id];
        _move(from, to, id);
    }

    function setAsk(uint256 id, uint256 price) external {
        require(msg.sender == ownerOf[id], "not owner");
        askOf[id] = price;
    }

    function buy(uint256 id, uint256 maxPrice) external {
        uint256 price = askOf[id];
        address seller = ownerOf[id];
        require(price > 0 && price <= maxPrice, "price");
        _move(seller, msg.sender, id);
        asset.safeTransferFrom(msg.sender, seller, price);
    }

    function redeem(uint256 id) external {
        Note memory n = notes[id];
        require(msg.sender == ownerOf[id] && block.timestamp >= n.maturity, "not allowed");
        delete notes[id];
        delete getApproved[id];
        _move(msg.sender, address(0), id);
        asset.safeTransfer(msg.sender, n.face);
    }

    function _move(address from, address to, uint256 id) private {
        if (from != address(0)) balanceOf[from] -= 1;
        if (to != address(0)) balanceOf[to] += 1;
        ownerOf[id] = to;
        delete askOf[id];
        emit Transfer(from, to, id);
    }
}
