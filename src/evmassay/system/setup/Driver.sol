// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Vm {
    function etch(address account, bytes calldata code) external;
    function readFileBinary(string calldata path) external view returns (bytes memory);
    function toString(uint256 number) external pure returns (string memory);
}

/// What forge takes for a test contract. For `setUp()` and for each test, it makes the calls in a file.
contract Driver {
    struct Call {
        address target;
        bytes data;
        /// What the call returns becomes the target's code, as a constructor's answer does.
        bool constructs;
    }

    Vm private constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));

    fallback() external {
        string memory file = string.concat(".driver/calls/", vm.toString(uint32(msg.sig)));
        (address sender, Call[] memory hers, Call[] memory last) =
            abi.decode(vm.readFileBinary(file), (address, Call[], Call[]));
        vm.etch(sender, address(this).code);
        Driver(sender).play(hers);
        send(last);
    }

    /// A prank would keep a script from broadcasting, so this runs as the sender, and then is a plain account.
    function play(Call[] memory calls) external {
        vm.etch(address(this), "");
        send(calls);
    }

    function send(Call[] memory calls) private {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, bytes memory output) = calls[i].target.call(calls[i].data);
            assembly {
                if iszero(ok) { revert(add(output, 32), mload(output)) }
            }
            if (calls[i].constructs) vm.etch(calls[i].target, output);
        }
    }
}
