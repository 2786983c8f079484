// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

contract CampaignDistributor is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Campaign {
        address sponsor;
        IERC20 token;
        bytes32 root;
        uint64 endsAt;
        bool closed;
        uint256 funded;
        uint256 claimed;
    }

    Campaign[] public campaigns;
    mapping(uint256 => mapping(uint256 => uint256)) private bitmap;

    event Claimed(uint256 indexed id, address indexed account, uint256 amount);

    function create(IERC20 token, bytes32 root, uint256 amount, uint64 endsAt) external nonReentrant returns (uint256) {
        require(endsAt > block.timestamp, "bad end");
        uint256 held = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        uint256 received = token.balanceOf(address(this)) - held;
        require(received > 0, "not funded");
        campaigns.push(Campaign(msg.sender, token, root, endsAt, false, received, 0));
        return campaigns.length - 1;
    }

    function isClaimed(uint256 id, uint256 index) public view returns (bool) {
        return bitmap[id][index >> 8] & (1 << (index & 255)) != 0;
    }

    function claim(uint256 id, uint256 index, address account, uint256 amount, bytes32[] calldata proof)
        external
        nonReentrant
    {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.endsAt, "ended");
        require(!isClaimed(id, index), "already claimed");
        bytes32 leaf = keccak256(bytes.concat(keccak256(abi.encode(index, account, amount))));
        require(_rootOf(leaf, proof) == c.root, "bad proof");
        bitmap[id][index >> 8] |= 1 << (index & 255);
        c.claimed += amount;
        c.token.safeTransfer(account, amount);
        emit Claimed(id, account, amount);
    }

    function close(uint256 id) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.sponsor, "not sponsor");
        require(block.timestamp >= c.endsAt && !c.closed, "not closable");
        c.closed = true;
        c.token.safeTransfer(c.sponsor, c.funded - c.claimed);
    }

    function _rootOf(bytes32 node, bytes32[] calldata proof) internal pure returns (bytes32) {
        for (uint256 i; i < proof.length; ++i) {
            node = node < proof[i] ? keccak256(abi.encode(node, proof[i])) : keccak256(abi.encode(proof[i], node));
        }
        return node;
    }
}
