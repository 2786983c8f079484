// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

contract CampaignDistributor {
    using SafeToken for IERC20;

    struct Campaign {
        address creator;
        IERC20 token;
        bytes32 root;
        uint256 funded;
        uint256 claimed;
        uint256 end;
        bool swept;
    }

    uint256 public campaignCount;
    mapping(uint256 => Campaign) public campaigns;
    mapping(uint256 => mapping(uint256 => uint256)) private bitmap;

    event Created(uint256 indexed id, address indexed creator, IERC20 token, uint256 amount);
    event Claimed(uint256 indexed id, address indexed account, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    function create(IERC20 token, bytes32 root, uint256 amount, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(amount > 0 && root != bytes32(0), "bad campaign");
        require(duration >= 7 days && duration <= 365 days, "bad duration");
        token.pull(msg.sender, amount);
        id = ++campaignCount;
        campaigns[id] = Campaign(msg.sender, token, root, amount, 0, block.timestamp + duration, false);
        emit Created(id, msg.sender, token, amount);
    }

    function topUp(uint256 id, uint256 amount) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.end, "ended");
        c.token.pull(msg.sender, amount);
        c.funded += amount;
    }

    function isClaimed(uint256 id, uint256 index) public view returns (bool) {
        return bitmap[id][index >> 8] & (1 << (index & 255)) != 0;
    }

    function claim(uint256 id, uint256 index, address account, uint256 amount, bytes32[] calldata proof)
        external
        nonReentrant
    {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.end, "ended");
        require(!isClaimed(id, index), "claimed");
        bytes32 leaf = keccak256(bytes.concat(keccak256(abi.encode(index, account, amount))));
        require(_root(leaf, proof) == c.root, "bad proof");
        bitmap[id][index >> 8] |= 1 << (index & 255);
        c.claimed += amount;
        c.token.push(account, amount);
        emit Claimed(id, account, amount);
    }

    function sweep(uint256 id) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(c.creator == msg.sender, "not creator");
        require(block.timestamp >= c.end && !c.swept, "not allowed");
        c.swept = true;
        c.token.push(msg.sender, c.funded - c.claimed);
    }

    function _root(bytes32 node, bytes32[] calldata proof) private pure returns (bytes32) {
        for (uint256 i; i < proof.length; i++) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        return node;
    }
}
