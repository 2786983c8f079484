// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Permissionless incentive campaigns paid out against Merkle roots.
contract CampaignDistributor {
    using SafeERC20 for IERC20;

    struct Campaign {
        address sponsor;
        IERC20 token;
        bytes32 root;
        uint256 budget;
        uint256 paid;
        uint256 expiry;
        bool closed;
    }

    uint256 public constant MIN_DURATION = 14 days;

    mapping(IERC20 => bool) public supported;
    uint256 public campaignCount;
    mapping(uint256 => Campaign) public campaigns;
    mapping(uint256 => mapping(uint256 => uint256)) private claimedWords;

    event Created(uint256 indexed id, address indexed sponsor, IERC20 token, uint256 budget);
    event Claimed(uint256 indexed id, address indexed account, uint256 amount);
    event Closed(uint256 indexed id, uint256 returned);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC20[] memory tokens) {
        for (uint256 i; i < tokens.length; ++i) {
            supported[tokens[i]] = true;
        }
    }

    function create(IERC20 token, bytes32 root, uint256 budget, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(supported[token], "unsupported token");
        require(root != bytes32(0) && budget > 0, "empty campaign");
        require(duration >= MIN_DURATION && duration <= 730 days, "bad duration");
        id = ++campaignCount;
        campaigns[id] = Campaign(msg.sender, token, root, budget, 0, block.timestamp + duration, false);
        token.pull(msg.sender, budget);
        emit Created(id, msg.sender, token, budget);
    }

    function topUp(uint256 id, uint256 amount) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.sponsor && block.timestamp < c.expiry, "cannot top up");
        c.budget += amount;
        c.token.pull(msg.sender, amount);
    }

    function claim(uint256 id, uint256 index, address account, uint256 amount, bytes32[] calldata proof)
        external
        nonReentrant
    {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.expiry, "not active");
        require(!isClaimed(id, index), "already claimed");
        bytes32 leaf = keccak256(bytes.concat(keccak256(abi.encode(index, account, amount))));
        require(_root(leaf, proof) == c.root, "bad proof");
        claimedWords[id][index >> 8] |= 1 << (index & 255);
        c.paid += amount;
        require(c.paid <= c.budget, "budget spent");
        c.token.safeTransfer(account, amount);
        emit Claimed(id, account, amount);
    }

    function close(uint256 id) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.sponsor, "not sponsor");
        require(block.timestamp >= c.expiry && !c.closed, "cannot close");
        c.closed = true;
        uint256 left = c.budget - c.paid;
        c.token.safeTransfer(msg.sender, left);
        emit Closed(id, left);
    }

    function isClaimed(uint256 id, uint256 index) public view returns (bool) {
        return claimedWords[id][index >> 8] & (1 << (index & 255)) != 0;
    }

    function _root(bytes32 node, bytes32[] calldata proof) private pure returns (bytes32) {
        for (uint256 i; i < proof.length; ++i) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        return node;
    }
}
