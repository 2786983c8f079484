// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IMultiTokenReceiver {
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external returns (bytes4);

    function onERC1155BatchReceived(address, address, uint256[] calldata, uint256[] calldata, bytes calldata)
        external
        returns (bytes4);
}

/// In place of an outside ERC-1155. Only id 0 is ever issued, and only by its deployer, so one number
/// says what an account holds.
contract StandInMultiToken {
    uint8 public constant decimals = 0;
    /// At a fixed address no constructor runs, and the deployer is the first to mint.
    address private minter = msg.sender;

    mapping(address => uint256) private held;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event TransferSingle(
        address indexed operator, address indexed from, address indexed to, uint256 id, uint256 amount
    );
    event TransferBatch(
        address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] amounts
    );
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    function mint(address to, uint256 amount) external {
        if (minter == address(0)) minter = msg.sender;
        require(msg.sender == minter, "not the minter");
        held[to] += amount;
        emit TransferSingle(msg.sender, address(0), to, 0, amount);
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0xd9b67a26;
    }

    function balanceOf(address owner) external view returns (uint256) {
        return held[owner];
    }

    function balanceOf(address owner, uint256 id) public view returns (uint256) {
        return id == 0 ? held[owner] : 0;
    }

    function balanceOfBatch(address[] calldata owners, uint256[] calldata ids)
        external
        view
        returns (uint256[] memory balances)
    {
        require(owners.length == ids.length, "lengths differ");
        balances = new uint256[](ids.length);
        for (uint256 i; i < ids.length; i++) {
            balances[i] = balanceOf(owners[i], ids[i]);
        }
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    /// A short way to send one's own tokens.
    function transfer(address to, uint256 amount) external returns (bool) {
        safeTransferFrom(msg.sender, to, 0, amount, "");
        return true;
    }

    function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes memory data) public {
        move(from, to, id, amount);
        emit TransferSingle(msg.sender, from, to, id, amount);
        if (to.code.length > 0) {
            bytes4 answer = IMultiTokenReceiver(to).onERC1155Received(msg.sender, from, id, amount, data);
            require(answer == IMultiTokenReceiver.onERC1155Received.selector, "recipient refused");
        }
    }

    function safeBatchTransferFrom(
        address from,
        address to,
        uint256[] memory ids,
        uint256[] memory amounts,
        bytes memory data
    ) external {
        require(ids.length == amounts.length, "lengths differ");
        requireApproved(from);
        for (uint256 i; i < ids.length; i++) {
            move(from, to, ids[i], amounts[i]);
        }
        emit TransferBatch(msg.sender, from, to, ids, amounts);
        if (to.code.length > 0) {
            bytes4 answer = IMultiTokenReceiver(to).onERC1155BatchReceived(msg.sender, from, ids, amounts, data);
            require(answer == IMultiTokenReceiver.onERC1155BatchReceived.selector, "recipient refused");
        }
    }

    function move(address from, address to, uint256 id, uint256 amount) private {
        requireApproved(from);
        require(to != address(0), "no recipient");
        require(balanceOf(from, id) >= amount, "balance too low");
        held[from] -= amount;
        held[to] += amount;
    }

    function requireApproved(address from) private view {
        require(msg.sender == from || isApprovedForAll[from][msg.sender], "not approved");
    }
}
